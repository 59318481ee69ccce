package live

import (
	"math"
	"strconv"

	"github.com/retake-engine/retake/fmath"
)

// message is a struct that is sent as one JSON object. Its first key is "type".
type message any

type errorMessage struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Message string `json:"message"`
	Stack   string `json:"stack,omitempty"`
}

type statsMessage struct {
	Type    string     `json:"type"`
	FPS     tenths     `json:"fps"`
	Frame   hundredths `json:"frame"`
	Update  hundredths `json:"update"`
	Physics hundredths `json:"physics"`
	Draw    hundredths `json:"draw"`
	Nodes   int        `json:"nodes"`
	Drawn   int        `json:"drawn"`
	Paused  bool       `json:"paused"`
	Tick    int        `json:"tick"`
	Worst   hundredths `json:"worst"`
	Bodies  int        `json:"bodies"`
	Tweens  int        `json:"tweens"`
}

type treeMessage struct {
	Type  string     `json:"type"`
	Scene string     `json:"scene"`
	Nodes []treeNode `json:"nodes"`
}

type treeNode struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Type     string `json:"type"`
	Parent   string `json:"parent"`
	Visible  bool   `json:"visible"`
	Disabled bool   `json:"disabled,omitempty"`
}

type nodeMessage struct {
	Type       string         `json:"type"`
	ID         string         `json:"id"`
	Name       string         `json:"name"`
	Properties []nodeProperty `json:"properties"`
	Kind       string         `json:"kind"`
	Enabled    bool           `json:"enabled"`
	Visible    bool           `json:"visible"`
	Source     string         `json:"source,omitempty"`
	Movable    bool           `json:"movable,omitempty"`
	Removable  bool           `json:"removable,omitempty"`
}

type nodeProperty struct {
	Name     string `json:"name"`
	Value    string `json:"value"`
	Kind     string `json:"kind"`
	ReadOnly bool   `json:"readonly,omitempty"`
}

type setMessage struct {
	Type     string `json:"type"`
	OK       bool   `json:"ok"`
	ID       string `json:"id"`
	Property string `json:"property"`
	Message  string `json:"message,omitempty"`
	// Note says what the game made of a value that it did not take as it stood.
	Note string `json:"note,omitempty"`
}

type atMessage struct {
	Type      string `json:"type"`
	Tick      int    `json:"tick"`
	StateHash string `json:"state_hash"`
}

type breakMessage struct {
	Type   string `json:"type"`
	Tick   int    `json:"tick"`
	Reason string `json:"reason"`
	Node   string `json:"node,omitempty"`
}

// fileMessage answers shot and save. Data is the file itself, for a browser.
type fileMessage struct {
	Type string `json:"type"`
	OK   bool   `json:"ok"`
	Path string `json:"path"`
	Data []byte `json:"data,omitempty"`
	// Note says where a take stops, if the run is known to go on.
	Note string `json:"note,omitempty"`
}

type reloadMessage struct {
	Type    string `json:"type"`
	OK      bool   `json:"ok"`
	Path    string `json:"path"`
	Message string `json:"message,omitempty"`
}

// tenths and hundredths are numbers written with one and two decimals.
type (
	tenths     float64
	hundredths float64
)

func (x tenths) MarshalJSON() ([]byte, error)     { return fixed(float64(x), 1), nil }
func (x hundredths) MarshalJSON() ([]byte, error) { return fixed(float64(x), 2), nil }

// fixed writes zero for what JSON cannot hold, such as the place of a node that has blown up.
func fixed(x float64, decimals int) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		x = 0
	}
	return strconv.AppendFloat(nil, x, 'f', decimals, 64)
}

func corners(r fmath.Rect) [4]hundredths {
	return [...]hundredths{hundredths(r.Min.X), hundredths(r.Min.Y), hundredths(r.Max.X), hundredths(r.Max.Y)}
}
