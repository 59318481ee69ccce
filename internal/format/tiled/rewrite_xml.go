package tiled

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/retake-engine/retake/asset"
	"github.com/retake-engine/retake/internal/format/rewrite"
)

// xmlElement is an element with its place in the text.
type xmlElement struct {
	file *rewrite.File
	xml.StartElement
	from, to int
	// inner is where its content starts and ends. Both equal to for one that closes itself.
	inner    [2]int
	children []*xmlElement
}

// xmlObjects leaves out the objects of tile sets, which have ids of their own.
func xmlObjects(file *rewrite.File) (objects []objectText) {
	in := xml.NewDecoder(strings.NewReader(file.Text()))
	in.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for open := []*xmlElement{{}}; ; {
		from, top := int(in.InputOffset()), open[len(open)-1]
		token, err := in.Token()
		if err != nil {
			return objects
		}
		switch token := token.(type) {
		case xml.StartElement:
			e := &xmlElement{file: file, StartElement: token, from: from, inner: [2]int{int(in.InputOffset())}}
			top.children, open = append(top.children, e), append(open, e)
		case xml.EndElement:
			top.inner[1], top.to, open = from, int(in.InputOffset()), open[:len(open)-1]
			if top.Name.Local == "object" && !slices.ContainsFunc(open, func(e *xmlElement) bool { return e.Name.Local == "tileset" }) {
				objects = append(objects, top)
			}
		}
	}
}

func (e *xmlElement) attribute(name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (e *xmlElement) number(name string) string    { return e.attribute(name) }
func (e *xmlElement) setNumber(name, value string) { e.setAttribute(name, value) }
func (e *xmlElement) remove()                      { e.file.Cut(e.from, e.to) }

var xmlAttribute = regexp.MustCompile(`([^\s=]+)\s*=\s*("[^"]*"|'[^']*')`)

func escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder takes anything
	return b.String()
}

func (e *xmlElement) setAttribute(name, value string) {
	tag, end := e.file.Text()[e.from:e.inner[0]], len("<"+e.Name.Local)
	for _, m := range xmlAttribute.FindAllStringSubmatchIndex(tag, -1) {
		if end = m[1]; tag[m[2]:m[3]] == name {
			e.file.Replace(e.from+m[4]+1, e.from+m[5]-1, escape(value))
			return
		}
	}
	e.file.Replace(e.from+end, e.from+end, fmt.Sprintf(` %s="%s"`, name, escape(value)))
}

func (e *xmlElement) setProperty(name, value string) {
	item := fmt.Sprintf(`<property name="%s" value="%s"/>`, name, escape(value))
	i := slices.IndexFunc(e.children, func(c *xmlElement) bool { return c.Name.Local == "properties" })
	if i < 0 {
		e.append("<properties>" + item + "</properties>")
		return
	}
	for _, p := range slices.Backward(e.children[i].children) {
		switch {
		case asset.Fold(p.attribute("name")) != asset.Fold(name):
			continue
		case p.attribute("value") == "" && p.inner[0] < p.inner[1]: // Tiled puts text of several lines inside
			e.file.Replace(p.inner[0], p.inner[1], strings.ReplaceAll(escape(value), "&#xA;", "\n"))
		default:
			p.setAttribute("value", value)
		}
		return
	}
	e.children[i].append(item)
}

func (e *xmlElement) append(child string) {
	switch n := len(e.children); {
	case e.inner[0] == e.to:
		e.file.Replace(e.to-len("/>"), e.to, ">"+child+"</"+e.Name.Local+">")
	case n == 0:
		e.file.Replace(e.inner[0], e.inner[0], child)
	default:
		last := e.children[n-1]
		e.file.Replace(last.to, last.to, spaceBefore(e.file.Text(), last.from)+child)
	}
}
