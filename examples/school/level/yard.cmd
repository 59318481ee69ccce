# The yard, as retake edit made it.
bg0.load "yard-tiles.spr"
bg0.map "yard.map" 0 0
bg1.map = bg0.map:1 0 0
color 0 a8d8f8
timeout 60

input "apple.cmd"
import state 0
input "eraser.cmd"
import state 1..2
input "star.cmd"
import state 3
input "bell.cmd"
import state 4
input "inkpot.cmd"
import state 5..6

gob0 :state0 (24, 144) h

gob1 :state3 (184, 100)
gob2 :state3 (288, 76)
gob3 :state3 (576, 76)
gob4 :state1 (170, 109) e
gob4 := (100 ~ :0)
gob5 :state6 (330, 146) e
gob5 := (128 ~ :0)
gob6 :state6 (490, 146) e
gob6 := (128 ~ :0)
gob7 :state1 (600, 141) e
gob7 := (100 ~ :0)
gob8 :state4 (728, 100)
end
