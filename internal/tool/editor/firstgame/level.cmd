# The first level. Reach the flag.
bg0.load "tiles.spr"
bg0.map "level.map" 0 0
bg1.map = bg0.map:1 0 0
color 0 88c8f8

input "hero.cmd"
import state 0
input "blob.cmd"
import state 1..2
input "flag.cmd"
import state 3

gob0 :state0 (24, 146) h
gob1 :state2 (132, 150) e
gob1 := (96 ~ :0)
gob2 :state3 (484, 144)

end
