package inspector_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/retake-engine/retake"
)

func emptyGame() retake.Spec {
	return retake.Spec{Name: "crate", New: func(*retake.Run) retake.Game { return &crate{} }, Actions: crateGame().Actions}
}

func TestOnlyOurPageIsServed(t *testing.T) {
	address := inspect(t, emptyGame(), "--paused")
	u := must(url.Parse(address))
	root := "http://" + u.Host
	if u.Hostname() != "127.0.0.1" || len(u.Path) < 26 || strings.HasSuffix(inspect(t, emptyGame(), "--paused"), u.Path) {
		t.Errorf("%s is not on loopback under a long token of its own", address)
	}
	for _, c := range []struct {
		name, url, host, origin string
		want                    int
	}{
		{"the page", address, "", "", http.StatusOK},
		{"without the last slash", strings.TrimSuffix(address, "/"), "", "", http.StatusOK},
		{"its script", address + "main.js", "", root, http.StatusOK},
		{"through a tunnel", address, "localhost:9", "http://localhost:9", http.StatusOK},
		{"no token", root + "/", "", "", http.StatusForbidden},
		{"half a token", root + u.Path[:12] + "/", "", "", http.StatusForbidden},
		{"a link with no token", root + "/link", "", root, http.StatusForbidden},
		{"another name for the address", address, "other.example:" + u.Port(), "", http.StatusForbidden},
		{"another site", address + "link", "", "http://other.example", http.StatusForbidden},
		{"another local port", address + "link", "", "http://127.0.0.1:9", http.StatusForbidden},
		{"a sandboxed frame", address + "link", "", "null", http.StatusForbidden},
		{"a file outside the page", address + "../inspector.go", "", "", http.StatusNotFound},
	} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil))
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body := string(must(io.ReadAll(response.Body)))
		_ = response.Body.Close()
		if response.StatusCode != c.want || strings.Contains(body, u.Path) {
			t.Errorf("%s: status %d, want %d: %.80s", c.name, response.StatusCode, c.want, body)
		}
	}
}

func TestAPageCannotNameAFile(t *testing.T) {
	socket, _, err := websocket.Dial(t.Context(), inspect(t, emptyGame(), "--paused")+"link", nil) //nolint:bodyclose // Dial does
	if err != nil {
		t.Fatal(err)
	}
	defer socket.CloseNow() //nolint:errcheck // the test is over
	dir := t.TempDir()
	for _, verb := range []string{"save", "shot", "SAVE"} {
		if err := socket.Write(t.Context(), websocket.MessageText, []byte(verb+" "+filepath.Join(dir, "file"))); err != nil {
			t.Fatal(err)
		}
		var reply struct{ Type, Message string }
		_, data, err := socket.Read(t.Context())
		if err != nil || json.Unmarshal(data, &reply) != nil || reply.Type != "error" {
			t.Errorf("%s with a path gave %s, %v", verb, data, err)
		}
	}
	if files := must(os.ReadDir(dir)); len(files) > 0 {
		t.Errorf("the page wrote %v", files)
	}
}
