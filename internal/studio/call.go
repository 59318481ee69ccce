//go:build !release

package studio

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"
)

const (
	maxRequestBytes = 8 << 20
	reportEvery     = 250 * time.Millisecond
)

// A call answers a POST to api/NAME with lines of JSON: any reports on its way, and then its result.
// The page cancels one by dropping the request.
type call func(r *http.Request, report func(any)) (any, error)

// nothing is the request or the result of a call that needs none.
type nothing struct{}

func longCall[In, Out any](do func(ctx context.Context, in In, report func(Out)) (Out, error)) call {
	return func(r *http.Request, report func(any)) (any, error) {
		var in In
		// Only once the body is read to its end does the server notice a dropped request.
		data, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxRequestBytes))
		if err == nil {
			err = json.Unmarshal(data, &in)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the request: %w", err)
		}
		return do(r.Context(), in, func(out Out) { report(out) })
	}
}

func plainCall[In, Out any](do func(context.Context, In) (Out, error)) call {
	return longCall(func(ctx context.Context, in In, _ func(Out)) (Out, error) { return do(ctx, in) })
}

type reply struct {
	Value any    `json:"value"`
	Error string `json:"error,omitempty"`
	// More marks a report.
	More bool `json:"more,omitempty"`
}

// answer sends a refusal as a reply like any other, since it is the user's mistake and not the page's.
func (s *studio) answer(w http.ResponseWriter, r *http.Request, do call) {
	w.Header().Set("Content-Type", "application/jsonl")
	// Writing fails only if the page has gone.
	out, reported := json.NewEncoder(w), time.Now()
	value, err := do(r, func(value any) {
		if time.Since(reported) >= reportEvery {
			reported = time.Now()
			_, _ = out.Encode(reply{Value: value, More: true}), http.NewResponseController(w).Flush()
		}
	})
	if err == nil {
		err = out.Encode(reply{Value: value})
	}
	if err != nil {
		_ = out.Encode(reply{Error: s.folder.shorten(err.Error())})
	}
}
