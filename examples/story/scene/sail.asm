; Called by lamp.asm: a boat comes in from behind the keeper.

.define boat    0x32
.define magenta 0xFF00FF
.define sea     2

.define w (local-int 0)
.define h (local-int 1)

        set-texture boat sea magenta    ; the colour key cuts it out
        get-texture-size sea w h
        draw-texture sea sea 0 0 w h 560 304
        loop-offset sea 2400 0 3 0      ; it bobs
        move-to sea 0 3000 -192 0 0
        wait-for-motion

        show-text 0 "The lamp wakes. Far out on the dark water, one small sail turns toward it."
        wait-for-input 0
        exit
