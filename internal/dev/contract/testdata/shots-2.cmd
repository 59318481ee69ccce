anim0 0 { spr0 0 delay 29 }
state0 :anim0 { using walker }
state0->self on fail win
gob0 :state0 (200, 176) h
gob0 := (256 :0)
