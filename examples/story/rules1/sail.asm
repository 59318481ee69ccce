; Called by lamp.asm: a boat comes in from behind the keeper.

.define boat    0x32
.define magenta 0xFF00FF
.define sea     1

.define w    (local-int 0)
.define h    (local-int 1)
.define x    (local-int 2)
.define more (local-int 3)

        set-texture boat sea magenta    ; the colour key cuts it out
        get-texture-size sea w h
        mov x 560
drift:  draw-texture sea sea 0 0 w h x 304
        sleep 16
        sub x x 1
        gr more x 368
        jcc more drift -1

        show-text 0 "The lamp wakes. Far out on the dark water, one small sail turns toward it."
        wait-for-input 0
        exit-script
