# The hero. The arrows run, Space jumps and Z throws a spark.
# Masks: 1 hurts, 2 stomps, 4 goal.
# Buttons in v3: $01 A, $02 B, $10 right, $20 left.
spr.load "sprites.spr"

# Limb 0 is the far foot, 1 the body and 2 the near foot.
anim0 0 {
  bbox 4 2 8 14
  spr0 1 at 2 0   spr1 0          spr2 1 at -2 0   delay 29
                  spr1 0 at 0 1                    delay 29
  loop
}
anim1 = anim0 flip

anim2 0 {
  bbox 4 2 8 14
  spr0 1 at 4 0     spr1 0           spr2 1 at -4 0   delay 4
  spr0 1            spr1 0 at 0 -1   spr2 1 at 0 -2   delay 4
  spr0 1 at -4 0    spr1 0           spr2 1 at 4 0    delay 4
  spr0 1 at 0 -2    spr1 0 at 0 -1   spr2 1           delay 4
  loop
}
anim3 = anim2 flip

anim4 0 { bbox 4 2 8 14   spr0 1 at 4 -2   spr1 0   spr2 1 at -4 0 }
anim5 = anim4 flip
anim6 0 { bbox 4 2 8 14   spr0 8000 }
anim7 0 { bbox 5 5 6 6   spr0 5 }

statR0 :anim0 { using dpad using momentum(x to 384 by 40) using walker(over) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 }
statL1 :anim1 { using dpad using momentum(x to 384 by 40) using walker(over) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 }
statR2 :anim2 { using dpad using momentum(x to 384 by 32) using walker(over) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 }
statL3 :anim3 { using dpad using momentum(x to 384 by 32) using walker(over) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 }
statR4 :anim4 { using dpad using momentum(x to 384 by 24) using gravity(to 1200 by 56) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 test 0 (-2,11)-(10,17) 0002 }
statL5 :anim5 { using dpad using momentum(x to 384 by 24) using gravity(to 1200 by 56) area 0 (0,2)-(8,12) 0001 test 1 (0,0)-(8,14) 0004 test 0 (-2,11)-(10,17) 0002 }
state6 :anim6 { using gravity }
state7 :anim7 { using freemove test 0 (0,0)-(6,6) 0002 }

# Jumping, and walking off a ledge.
statR0->statR4 on event0 [pressed 1 ?] (1150 ~ :1) sound click
statL1->statL5 on event0 [pressed 1 ?] (1150 ~ :1) sound click
statR2->statR4 on event0 [pressed 1 ?] (1150 ~ :1) sound click
statL3->statL5 on event0 [pressed 1 ?] (1150 ~ :1) sound click
statR0->statR4 on fail [ledge]
statL1->statL5 on fail [ledge]
statR2->statR4 on fail [ledge]
statL3->statL5 on fail [ledge]

# Sparks.
statR0->self on event0 [pressed 2 ?] create state7 at 8 2 (768 :0)
statL1->self on event0 [pressed 2 ?] create state7 at -6 2 (768 ~ :0)
state7->nil on fail
state7->nil on found0

# Running.
state0..3->statR2 on event0 [v3 $30 & $10 =]
state0..3->statL3 on event0 [v3 $30 & $20 =]
statR2->statR0 on event0
statL3->statL1 on event0

# In the air, and landing.
statR4->statL5 on event0 [v3 $30 & $20 =]
statL5->statR4 on event0 [v3 $30 & $10 =]
state4..5->self on found0 (900 ~ :1)
state4..5->statR2 on fail [floor v3 $30 & $10 = &]
state4..5->statL3 on fail [floor v3 $30 & $20 = &]
statR4->statR0 on fail [floor]
statL5->statL1 on fail [floor]

state0..5->state6 on hit0 (0 :0 600 ~ :1) sound thud lose

end
