spr.load "dot.spr"
anim0 = spr:0
state0 :anim0
state1 :anim0 { using chase(128) }
state1->self on event0 lose

gob0 :state0 (20, 100) h
gob1 :state1 (100, 100) e
end
