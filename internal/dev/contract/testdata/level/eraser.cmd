# A compound monster that paces. Limbs: 0 the far foot, 1 and 2 the halves of
# the body, 3 the face, 4 the near foot. It moves as its feet do.
spr.load "desk.spr"

anim0 0 {
  bbox 10 1 12 19
  spr0 4 at 12 4   spr1 0 at 0 1   spr2 1 at 16 1   spr3 2 at 13 1   spr4 4 at 4 4    delay 3   move 2 0
  spr0 4 at 10 4   spr1 0 at 0 0   spr2 1 at 16 0   spr3 2 at 13 0   spr4 4 at 6 2    delay 3   move 2 0
  spr0 4 at 8 4                                                      spr4 4 at 9 2    delay 3   move 2 0
  spr0 4 at 4 4    spr1 0 at 0 1   spr2 1 at 16 1   spr3 2 at 13 1   spr4 4 at 12 4   delay 3   move 2 0
  spr0 4 at 6 2    spr1 0 at 0 0   spr2 1 at 16 0   spr3 2 at 13 0   spr4 4 at 10 4   delay 3   move 2 0
  spr0 4 at 9 2                                                      spr4 4 at 8 4    delay 3   move 2 0
  loop
}
anim1 = anim0 flip

# Squashed, and then a puff of crumbs.
anim2 0 {
  bbox 10 1 12 19
  spr1 5 at 0 4   spr2 6 at 16 4   spr3 3 at 8 8      delay 24
  spr1 7 at 2 4   spr2 4007 at 14 4   spr3 off        delay 5
  spr1 8 at -2 1  spr2 4008 at 18 1                   delay 5
  done
}

statL0 :anim1 { using walker selfmove test 0 (-4,8)-(16,18) 0001 area 0 (-5,0)-(17,7) 0002 }
statR1 :anim0 { using walker selfmove test 0 (-4,8)-(16,18) 0001 area 0 (-5,0)-(17,7) 0002 }

statL0->statR1 on fail (100 :0)
statR1->statL0 on fail (100 ~ :0)
state0..1->nil on hit0 :anim2 sound thud

end
