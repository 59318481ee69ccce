.define f (global-float 0)
.define a (local-int 0)
.define p (local-ptr 0)
op-1f4
wobble 1 2
erase 3
mov f 1.5
add f f 0.25
div f f 2
lt a f 0.9
bit-set (global-int 1) 33
copy-local-array (local-int 4) [7 8 9]
lookup-array p (local-int 4) 2
create-texture 4 10 10 0
draw-texture 9 4 0 0 10 10 5 5
set-texture 0x21 0 -1
draw-texture 2 0 0 0 800 600 0 0
play-bgm 0
call-script 1
jcc 0.5 on -1
exit
on: show-text 0 "a"
message-boundary 0
show-text 0 f
sleep 30
message-boundary 0
show-text 0 "【灯】1\n2\n3\n4\n5 "
show-text 0 p
wait-for-input 0
show-text 0 "no wait"
