package render

import (
	"fmt"
	"math"
)

// The frame rates that Instagram and TikTok take.
const minUploadFPS, maxUploadFPS = 23, 60

// noteUploadLimits warns of a video that plays well, but that an upload site would refuse.
func (j *job) noteUploadLimits(format string) {
	if j.isMovie = format != "gif"; j.isMovie && (j.FPS < minUploadFPS || j.FPS > maxUploadFPS) {
		j.session.Note(fmt.Sprintf("Instagram and TikTok refuse a video at --fps %d; they take 24, 30, 40 and 60", j.FPS))
	}
}

// noteLength warns of an upright video that is too long to be a Short.
func (j *job) noteLength() {
	const longestShort = 180 // seconds
	if size, seconds := j.session.PictureSize(), float64(j.plan.frames)/float64(j.FPS); j.isMovie && size.Y > size.X && seconds > longestShort {
		j.session.Note(fmt.Sprintf("this upright video lasts %.0f s, so YouTube will not show it as a Short, which has %d s at most", math.Ceil(seconds), longestShort))
	}
}
