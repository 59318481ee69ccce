# The bell. The apple wins when it feels this test; see apple.cmd.
spr.load "desk.spr"

anim0 2 { bbox 8 4 16 28   spr0 0   spr1 1 }
anim1 2 { bbox 8 4 16 28   spr0 0   spr1 2 delay 5   spr1 1 delay 3   spr1 4002 delay 5   spr1 1 delay 3   loop }

state0 :anim0 { test 0 (0,0)-(16,28) 0008 }
state1 :anim1
state0->state1 on found0 sound "bell.wav"

end
