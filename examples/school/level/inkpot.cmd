# A compound monster that paces, and spits ink. Limbs: 0 the far foot, 1 the pot, 2 its cap, 3 the near foot.
spr.load "inkpot.spr"

anim0 0 {
  bbox 4 2 8 14
  spr0 2 at 3 0   spr1 0 at 0 -3   spr2 1 at 0 -14   spr3 2 at -3 0   delay 4   move 3 0
  spr0 2   spr1 0 at 0 -4   spr2 1 at 0 -16   spr3 2 at 0 -2   delay 4   move 3 0
  spr0 2 at -3 0   spr1 0 at 0 -3   spr2 1 at 0 -14   spr3 2 at 3 0   delay 4   move 3 0
  spr0 2 at 0 -2   spr1 0 at 0 -4   spr2 1 at 0 -17   spr3 2   delay 4   move 3 0
  done
}
anim1 = anim0 flip
anim2 0 { bbox 5 10 6 6   spr0 3 }
anim3 0 { bbox 5 10 6 6   spr0 4 delay 19 }

statR0 :anim0 { using walker selfmove test 0 (-3,7)-(11,14) 0001 area 0 (-3,0)-(11,7) 0002 }
statL1 :anim1 { using walker selfmove test 0 (-3,7)-(11,14) 0001 area 0 (-3,0)-(11,7) 0002 }
state2 :anim2 { using gravity test 0 (1,1)-(5,5) 0001 }

# v8 counts its strides. At every fourth, a drop flies.
statR0->statR0 on done [v8 3 =] (0 :8) create state2 at 1 -8 (160 :0 700 ~ :1)
statL1->statL1 on done [v8 3 =] (0 :8) create state2 at 1 -8 (160 ~ :0 700 ~ :1)
statR0->statR0 on done (v8 ++ :8)
statL1->statL1 on done (v8 ++ :8)
state2->nil on fail :anim3

statR0->statL1 on fail (128 ~ :0)
statL1->statR0 on fail (128 :0)
state0..1->nil on hit0 sound thud

end
