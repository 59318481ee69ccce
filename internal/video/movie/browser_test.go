package movie

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/retake-engine/retake/internal/dev/browser"
	"github.com/retake-engine/retake/internal/dev/testenv"
)

// player seeks back and forth, plays to the end, and decodes the sound. It says what it found.
const player = `<!doctype html><video muted src="a.mp4"></video><script>
const video = document.querySelector("video");
const event = (name) => new Promise((resolve, reject) => {
  video.addEventListener(name, resolve, { once: true });
  video.addEventListener("error", () => reject(video.error.message));
});
function frameShown() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(video, 0, 0, 1, 1);
  return Math.round(canvas.getImageData(0, 0, 1, 1).data[1] / 8);
}
async function watch() {
  await event("loadeddata");
  const found = [video.duration + " s"];
  for (const frame of [23, 3, 10, 27]) {
    const painted = new Promise((resolve) => {
      const check = (_, shown) => Math.abs(shown.mediaTime * 5 - frame) < 0.5 ? resolve() : video.requestVideoFrameCallback(check);
      video.requestVideoFrameCallback(check);
    });
    video.currentTime = (frame + 0.5) / 5;
    await Promise.all([event("seeked"), painted]);
    found.push("frame " + frameShown());
  }
  await Promise.all([event("ended"), video.play()]);
  found.push("ended on " + frameShown());
  const file = await (await fetch("a.mp4")).arrayBuffer();
  const left = (await new OfflineAudioContext(2, 1, 48000).decodeAudioData(file)).getChannelData(0);
  found.push("click at " + left.reduce((peak, x, i) => x > left[peak] ? i : peak, 0));
  return found.join(", ");
}
watch().catch(String).then((found) => { document.title = found; });
</script>`

func TestChromiumPlaysAndSeeksIt(t *testing.T) {
	testenv.Heavy(t)
	const fps, frames, click = 5, 30, 4*sampleRate + 400
	// A frame's grey tells its number.
	groups, _ := filmOf(t, fps, frames, func(frame *image.RGBA, n int) {
		draw.Draw(frame, frame.Rect, image.NewUniform(color.Gray{Y: uint8(8 * n)}), image.Point{}, draw.Src)
	})
	mix := make([]float32, channels*frames*sampleRate/fps)
	mix[channels*click] = 0.8
	file := assemble(t, fps, groups, mix)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content := []byte(player)
		if r.URL.Path == "/a.mp4" {
			content = file
		}
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(content))
	}))
	t.Cleanup(site.Close)

	ctx := browser.StartChromium(t, chromedp.DisableGPU)
	must(t, chromedp.Do(ctx, chromedp.Navigate(site.URL)))
	var got string
	for ; got == ""; time.Sleep(20 * time.Millisecond) {
		var err error
		got, err = chromedp.Run(ctx, chromedp.Evaluate[string]("document.title"))
		must(t, err)
	}
	if want := fmt.Sprint("6 s, frame 23, frame 3, frame 10, frame 27, ended on 29, click at ", click); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
