# The goal. A win leads to the next level, if there is one.
spr.load "sprites.spr"

anim0 0 { bbox 1 0 8 16   spr0 4 }
anim1 0 { bbox 1 0 8 16   spr0 4   spr1 5 at -4 -9 delay 5   spr1 off delay 5   loop }

state0 :anim0 { area 0 (0,-32)-(8,16) 0004 }
state1 :anim1
state0->state1 on hit0 sound chime win

end
