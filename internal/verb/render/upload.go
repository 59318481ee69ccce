package render

import "fmt"

// The frame rates that Instagram and TikTok take.
const minUploadFPS, maxUploadFPS = 23, 60

// noteUploadLimits warns of a video that plays well, but that an upload site would refuse.
func (j *job) noteUploadLimits(format string) {
	if format != "gif" && (j.FPS < minUploadFPS || j.FPS > maxUploadFPS) {
		j.session.Note(fmt.Sprintf("Instagram and TikTok refuse a video at --fps %d; they take 24, 30, 40 and 60", j.FPS))
	}
}
