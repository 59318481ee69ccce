package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// preferences stop Firefox from looking up any host.
const preferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// object is a JSON object of the protocol, which is WebDriver BiDi.
type object = map[string]any

type firefox struct {
	t    testing.TB
	ctx  context.Context
	conn *websocket.Conn
	// tab is the id of the browsing context, and sent that of the last command.
	tab  string
	sent int
}

// Firefox opens a page.
func Firefox(t testing.TB, url string) Tab {
	t.Helper()
	ctx, stop := context.WithTimeout(context.Background(), lifetime)
	t.Cleanup(stop)
	f := &firefox{t: t, ctx: ctx}
	p := Tab{t, f}
	program, profile := testenv.Program(t, "firefox-esr", "firefox"), t.TempDir()
	p.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o666))
	cmd := exec.CommandContext(ctx, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile)
	p.must(cmd.Start())
	t.Cleanup(func() {
		// Asked to close, it ends its other processes, which would else write in the profile as that is removed.
		if f.conn == nil || f.send("browser.close", object{}, nil) != nil {
			stop()
		}
		_ = cmd.Wait() // it may have been killed
	})
	p.must(f.connect(profile))
	p.Open(url)
	return p
}

func (f *firefox) connect(profile string) (err error) {
	var server struct {
		Port int `json:"ws_port"`
	}
	for deadline := time.Now().Add(patience); server.Port == 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			return errors.New("firefox did not start")
		}
		data, _ := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json")) // it appears once Firefox listens
		_ = json.Unmarshal(data, &server)
	}
	if f.conn, _, err = websocket.Dial(f.ctx, fmt.Sprintf("ws://127.0.0.1:%d/session", server.Port), nil); err != nil {
		return err
	}
	f.conn.SetReadLimit(-1)
	var created struct{ Context string }
	err = errors.Join(
		f.send("session.new", object{"capabilities": object{}}, nil),
		f.send("browsingContext.create", object{"type": "tab"}, &created),
	)
	f.tab = created.Context
	return errors.Join(err,
		f.send("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{f.tab}}, nil),
		f.send("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil),
	)
}

// send carries out a command, and decodes its result into a pointer that is not nil.
func (f *firefox) send(method string, params object, result any) error {
	f.sent++
	if err := wsjson.Write(f.ctx, f.conn, object{"id": f.sent, "method": method, "params": params}); err != nil {
		return err
	}
	for {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		switch err := wsjson.Read(f.ctx, f.conn, &reply); {
		case err != nil:
			return err
		case reply.Params.Level == "error":
			f.t.Errorf("the page's console says: %s", reply.Params.Text)
		case reply.ID != f.sent:
		case reply.Error != "":
			return fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

func (f *firefox) open(url string) error {
	return f.send("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

func (f *firefox) eval(script string) ([]byte, error) {
	var reply struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := f.send("script.evaluate", object{"expression": "JSON.stringify(" + script + ")", "target": object{"context": f.tab}, "awaitPromise": false}, &reply)
	if reply.ExceptionDetails != nil {
		return nil, errors.New(reply.ExceptionDetails.Text)
	}
	return []byte(reply.Result.Value), err
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.send("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) click(at fmath.Vec) error {
	return f.perform("pointer", object{"type": "pointerMove", "x": at.X, "y": at.Y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) keys(text string) error {
	var actions []object
	for _, key := range strings.NewReplacer("\r", "\ue007", "\t", "\ue004", "\x1b", "\ue00c").Replace(text) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions...)
}

func (f *firefox) screenshot() ([]byte, error) {
	var reply struct{ Data []byte }
	err := f.send("browsingContext.captureScreenshot", object{"context": f.tab}, &reply)
	return reply.Data, err
}
