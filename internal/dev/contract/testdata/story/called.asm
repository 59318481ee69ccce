mov (global-string 0) "called"
show-text 0 (global-string 0)
wait-for-input 0
exit-script
