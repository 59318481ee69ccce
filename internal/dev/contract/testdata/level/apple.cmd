# The hero. Buttons in v3: $01 A, $10 right, $20 left.
# Masks: 1 hurts, 2 stomps, 4 collects, 8 rings the bell.
spr.load "apple.json"
spr.palette 1 (e8403c->3a52c4 b02838->24307c ff9080->5c80e8)   # after a dip in the ink

anim0 = spr:stand
anim1 = spr:stand flip
anim2 = spr:run
anim3 = spr:run flip
anim4 = spr:jump          # plays once, and is done at the top of the jump
anim5 = spr:jump flip
anim6 = spr:fall
anim7 = spr:fall flip
anim8 = spr:cheer
anim9 = spr:hurt

# The sheet's slices give every animation its solid box, area 0 (can be hurt),
# area 1 (hears the bell) and test 1 (collects). Only a falling apple stomps.
statR0 :anim0 { using dpad using momentum(x to 400 by 48) using walker(over) }
statL1 :anim1 { using dpad using momentum(x to 400 by 48) using walker(over) }
statR2 :anim2 { using dpad using momentum(x to 400 by 32) using walker(over) }
statL3 :anim3 { using dpad using momentum(x to 400 by 32) using walker(over) }
statR4 :anim4 { using dpad using momentum(x to 400 by 24) using gravity(to 1200 by 56) }
statL5 :anim5 { using dpad using momentum(x to 400 by 24) using gravity(to 1200 by 56) }
statR6 :anim6 { using dpad using momentum(x to 400 by 24) using gravity(to 1200 by 56) test 0 (-3,10)-(11,17) 0002 }
statL7 :anim7 { using dpad using momentum(x to 400 by 24) using gravity(to 1200 by 56) test 0 (-3,10)-(11,17) 0002 }
state8 :anim8 { using gravity(to 1200 by 56) }
state9 :anim9 { using gravity(to 1200 by 56) }
state10 :anim9 { palette 1 }

# On the ground.
statR0->statR4 on event0 [pressed 1 ?] (1180 ~ :1) sound "jump.wav"
statL1->statL5 on event0 [pressed 1 ?] (1180 ~ :1) sound "jump.wav"
statR2->statR4 on event0 [pressed 1 ?] (1180 ~ :1) sound "jump.wav"
statL3->statL5 on event0 [pressed 1 ?] (1180 ~ :1) sound "jump.wav"
statR0->statR6 on fail [ledge]
statL1->statL7 on fail [ledge]
statR2->statR6 on fail [ledge]
statL3->statL7 on fail [ledge]
state0..3->statR2 on event0 [v3 $30 & $10 =]
state0..3->statL3 on event0 [v3 $30 & $20 =]
statR2->statR0 on event0
statL3->statL1 on event0

# In the air. Letting go of A cuts a jump short.
statR4->statR6 on done
statL5->statL7 on done
statR4->statR6 on event0 [v3 1 !?] (v1 300 ~ M :1)
statL5->statL7 on event0 [v3 1 !?] (v1 300 ~ M :1)
statR6->statL7 on event0 [v3 $30 & $20 =]
statL7->statR6 on event0 [v3 $30 & $10 =]
statR6->statR4 on found0 (1000 ~ :1)
statL7->statL5 on found0 (1000 ~ :1)

# Landing.
state4..7->state10 on fail [water] (0 :0) sound "oops.wav" lose
state4..7->statR2 on fail [floor v3 $30 & $10 = &]
state4..7->statL3 on fail [floor v3 $30 & $20 = &]
statR4->statR0 on fail [floor]
statL5->statL1 on fail [floor]
statR6->statR0 on fail [floor]
statL7->statL1 on fail [floor]

# The end, one way or the other.
state0..7->state9 on hit0 (0 :0 700 ~ :1) sound "oops.wav" lose
state0..7->state8 on hit1 (0 :0) win
state8->self on fail [floor] (600 ~ :1)

end
