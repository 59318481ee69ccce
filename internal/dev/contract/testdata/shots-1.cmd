anim0 0 { spr0 0 delay 19 }
anim1 0 { bbox 0 0 4 4 spr0 0 }
state0 :anim0
state1 :anim1 { using gravity test 0 (0,0)-(4,4) 1 }
state2 :anim0 { area 0 (0,0)-(16,16) 1 }
state0->state0 on done (v8 60 + :8) create state1 at 8 -4 (v8 :0 900 ~ :1)
state1->nil on fail
state2->nil on hit0 win
gob0 :state0 (8, 176) h
gob1 :state2 (120, 176)
next "shots-2.cmd"
