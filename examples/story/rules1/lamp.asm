; The Lamp. Ids are mapped to files in resources.json.

.define sail    0x10
.define dusk    0x21
.define night   0x22
.define keeper  0x30
.define smile   0x31
.define lullaby 0x40

; Handles are drawn in rising order. Here each shows the slot of its own number.
.define back 0
.define body 2
.define face 3

.define boats-out (global-int 0)
.define w (local-int 0)
.define h (local-int 1)
.define x (local-int 2)
.define y (local-int 3)

        mov boats-out 1                 ; 0 takes the other branch
        play-bgm lullaby
        set-texture dusk back -1
        draw-texture back back 0 0 800 600 0 0
        sleep 800
        show-text 0 "At the far end of the last island stands a lighthouse. "
        show-text 0 "Every evening, someone climbs its ninety-nine steps."
        wait-for-input 0

        call enter
        show-text 0 "【Akari】There goes the sun. Now, is everybody home?"
        wait-for-input 0

        set-texture night back -1       ; the handle shows whatever its slot holds
        jcc boats-out waiting all-home

waiting:
        call-script sail
        call beam
        show-text 0 "【灯】おかえりなさい。どんなに遠くへ行っても、この灯りは毎晩ここで待っているからね。"
        end-text-line 0
        show-text 0 "Welcome home. However far you go, the light will be here."
        wait-for-input 0
        jmp goodnight

all-home:
        call beam
        show-text 0 "【Akari】Every boat is in. Then tonight the lamp is for the moths."
        wait-for-input 0

goodnight:
        sleep 500
        exit

; Stands the keeper on the bottom edge, at the right, whatever the size of her picture.
enter:  set-texture keeper body -1
        get-texture-size body w h
        sub x 790 w
        sub y 600 h
        draw-texture body body 0 0 w h x y
        ret

; Lays her smile over her face.
beam:   set-texture smile face -1
        get-texture-size face w h
        add x x 90
        add y y 120
        draw-texture face face 0 0 w h x y
        ret
