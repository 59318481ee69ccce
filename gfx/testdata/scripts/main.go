// Scripts prints a hash of text in many scripts, in each look, set in the font files that it is given.
package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"

	"github.com/retake-engine/retake/fmath"
	"github.com/retake-engine/retake/gfx"
)

const text = `Wave fight Zoë Việt 武蔵と小次郎 👩🏽‍🚀
THEO 김민수 대 张伟 مُحَمَّد عبد الله (12)
אַבְרָהָם 3.5 क्षितिज शर्मा द्विवेदी สมศักดิ์ น้ำผึ้ง`

func main() {
	var font *gfx.Font
	for _, name := range append([]string{""}, os.Args[1:]...) {
		if name != "" {
			file, err := os.ReadFile(name)
			if err == nil {
				font, err = font.With(file)
			}
			if err != nil {
				log.Fatal(err)
			}
		}
		for _, c := range []*gfx.Canvas{gfx.NewCanvas(480, 270), gfx.NewSmoothCanvas(480, 270, 2)} {
			for i, size := range []int{7, 11, 17} {
				c.Text(text, fmath.V(9.3, float64(5+60*i)), gfx.TextOptions{Size: size, Light: i == 1, Font: font})
				c.Rotate(float64(i) / 50)
			}
			fmt.Printf("%.8x\n", sha256.Sum256(c.End().Pix))
		}
	}
}
