# A gold star to collect, and the bell that ends the level.
spr.load "desk.spr"

anim0 1 { spr0 0 delay 39  spr0 1 delay 5  spr0 2 delay 5  spr0 1 delay 5  loop }
anim1 1 { spr0 3 at 0 -2 delay 3  spr0 4 at 0 -5 delay 3  spr0 3 at 0 -7 delay 3  bbox 0 0 16 16  done }
anim2 2 { bbox 8 4 16 28  spr0 0  spr1 1 }
anim3 2 { bbox 8 4 16 28  spr0 0  spr1 2 delay 5  spr1 1 delay 3  spr1 4002 delay 5  spr1 1 delay 3  loop }

state0 :anim0 { area 0 (1,1)-(15,15) 0004 }
state1 :anim2 { test 0 (0,0)-(16,28) 0008 }
state2 :anim3

state0->nil on hit0 :anim1 sound "star.wav"
state1->state2 on found0 sound "bell.wav"

end
