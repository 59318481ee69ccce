mov (global-int 1) 6
mul (global-int 1) (global-int 1) 7
show-text 0 "One page."
wait-for-input 0
sleep 250
show-text 0 "もう一枚。"
wait-for-input 0
exit
