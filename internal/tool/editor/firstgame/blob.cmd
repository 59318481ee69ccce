# It paces, hurts what it meets, and is gone when it is stomped on.
spr.load "sprites.spr"

anim0 0 {
  bbox 4 6 8 10
  spr0 2   delay 7   move 3 0
  spr0 3   delay 7   move 3 0
  loop
}
anim1 = anim0 flip

statR0 :anim0 { using walker selfmove test 0 (-2,4)-(10,10) 0001 area 0 (-3,-2)-(11,4) 0002 }
statL1 :anim1 { using walker selfmove test 0 (-2,4)-(10,10) 0001 area 0 (-3,-2)-(11,4) 0002 }

statR0->statL1 on fail (96 ~ :0)
statL1->statR0 on fail (96 :0)
state0..1->nil on hit0 sound thud

end
