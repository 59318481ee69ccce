.define a (global-int 0)
.define x (global-int 1)
is-first-run a
jcc a -1 end
create-texture 1 10 10 0
draw-texture 5 1 0 0 10 10 20 20
move-to 5 100 900 300 0 0
tint-to 5 0 60000 0 0xff0000
detach 5 1
sleep 500
get-offset a 5 x a a
message-boundary 0
show-text 0 "Café "
option "One"
option "Two"
choose a
random x 1000
show-text 0 x
wait-for-input 0
cross-fade 6 0 5 1 7 1 0 400
wait-for-motion
exit-script
end: scale-to 3 0 5000 200 50 0
fade-to-black 1 20
