# The desk. The map's objects place the gobs, by the state numbers imported here.
bg0.map "desk.tmx"
next "yard.cmd"
cycle (2c3a9c 3a52c4 5c80e8 3548b4) every 7     # the ink ripples
timeout 60

input "apple.cmd"
import state 0

input "eraser.cmd"
import state 1..2

input "star.cmd"
import state 3

input "bell.cmd"
import state 4

end
