package balance

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/retake-engine/retake"
	"github.com/retake-engine/retake/fmath"
)

//go:embed page.html
var pageTemplate string

// The drawing area of every chart, in SVG units.
const chartWidth, chartHeight = 240.0, 80.0

type page struct {
	*Data
	Matrix     [][]Matchup
	Mirrors    []Matchup
	Histograms []chart
	// Best holds each weapon's best fight against itself and each weapon after it.
	Best [][]timeline
}

type chart struct {
	Title  string
	Median float64
	Last   int
	Bars   []bar
}

type bar struct {
	X, Y, Width, Height float64
	Label               string
}

type timeline struct {
	Pairing
	// Of is the weapon under which it is listed.
	Of      string
	Lines   [2]string
	Seconds float64
	Command string
}

// Page returns the report: one HTML file that loads nothing.
func (d *Data) Page() ([]byte, error) {
	p := page{Data: d}
	for i, weapon := range d.Weapons {
		var row []Matchup
		for _, against := range d.Weapons {
			row = append(row, d.Versus(weapon, against))
		}
		if p.Matrix = append(p.Matrix, row); row[i].Fights > 0 {
			p.Mirrors = append(p.Mirrors, row[i])
		}
	}
	var seconds, hp, hits, parries Histogram
	for _, pairing := range d.Pairings {
		seconds.merge(pairing.Seconds)
		hp.merge(pairing.HPLeft)
		hits.merge(pairing.Hits)
		parries.merge(pairing.Parries)
	}
	for i, weapon := range d.Weapons {
		var fights []timeline
		for _, against := range d.Weapons[i:] {
			if best, ok := d.best(weapon, against); ok {
				fights = append(fights, d.newTimeline(best, weapon))
			}
		}
		if fights != nil {
			p.Best = append(p.Best, fights)
		}
	}
	p.Histograms = []chart{newChart("Length, in seconds", seconds), newChart("The winner's HP", hp), newChart("Hits landed", hits), newChart("Parries", parries)}
	p.Histograms[0].Median = seconds.FineMedian()
	t, err := template.New("page").Funcs(template.FuncMap{"shade": shade, "minus": func(a, b float64) float64 { return a - b }}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, p)
	return out.Bytes(), err
}

// shade colours a win rate blue above a half and orange below, which colour-blind eyes can tell apart.
func shade(percent float64) template.CSS {
	hue := 208
	if percent < 50 {
		hue = 28
	}
	return template.CSS(fmt.Sprintf("background:hsl(%d 85%% %.0f%%)", hue, 97-fmath.Mul(min(math.Abs(percent-50), 30), 1.3)))
}

func newChart(title string, h Histogram) chart {
	const mostBars = 32
	per := max((len(h)+mostBars-1)/mostBars, 1)
	counts := Histogram{0}
	for value, times := range h {
		counts.add(value/per, times)
	}
	c := chart{Title: title, Median: h.Median(), Last: len(counts) * per}
	width, tallest := chartWidth/float64(len(counts)), float64(max(slices.Max(counts), 1))
	for i, n := range counts {
		height := chartHeight * float64(n) / tallest
		c.Bars = append(c.Bars, bar{float64(i) * width, chartHeight - height, width * 0.88, height, fmt.Sprintf("%d-%d: %d fights", i*per, i*per+per-1, n)})
	}
	return c
}

// best returns the side of a pairing whose best fight scored higher.
func (d *Data) best(a, b string) (best Pairing, ok bool) {
	for _, p := range d.Pairings {
		if (p.Left == a && p.Right == b || p.Left == b && p.Right == a) && (!ok || p.Best.Score > best.Best.Score) {
			best, ok = p, true
		}
	}
	return best, ok
}

func (d *Data) newTimeline(p Pairing, of string) timeline {
	t := timeline{Pairing: p, Of: of, Seconds: float64(p.Best.Ticks) / retake.TickRate}
	t.Command = fmt.Sprintf("ebb render --rules %d --matchup %s --seed %d", d.Rules, p.matchup(), p.Best.Seed)
	if d.Arena != "" {
		t.Command += " --arena " + d.Arena
	}
	for side := range t.Lines {
		var path strings.Builder
		path.WriteString("M0 0")
		for _, moment := range p.Best.Timeline {
			full := float64(max(p.Best.Timeline[0][1+side], 1))
			fmt.Fprintf(&path, "H%.1fV%.1f", chartWidth*float64(moment[0])/float64(max(p.Best.Ticks, 1)), chartHeight*(1-float64(moment[1+side])/full))
		}
		fmt.Fprintf(&path, "H%g", chartWidth)
		t.Lines[side] = path.String()
	}
	return t
}
