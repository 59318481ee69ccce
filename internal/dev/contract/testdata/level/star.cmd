# A gold star to collect.
spr.load "desk.spr"

anim0 1 { spr0 0 delay 39   spr0 1 delay 5   spr0 2 delay 5   spr0 1 delay 5   loop }
anim1 1 { bbox 0 0 16 16   spr0 3 at 0 -2 delay 3   spr0 4 at 0 -5 delay 3   spr0 3 at 0 -7 delay 3   done }

state0 :anim0 { area 0 (1,1)-(15,15) 0004 }
state0->nil on hit0 :anim1 sound "star.wav"

end
