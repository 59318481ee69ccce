; The Lamp. Ids are mapped to files in resources.json.

.define sail    0x10
.define dusk    0x21
.define night   0x22
.define keeper  0x30
.define smile   0x31
.define lullaby 0x40
.define bell    0x41

; Handles are drawn in rising order. Here each shows the slot of its own number.
.define old-sky 0
.define sky     1
.define body    3
.define face    4
.define curtain 9

.define white 0xFFFFFF

.define answer (global-int 0)
.define w (local-int 0)
.define h (local-int 1)
.define x (local-int 2)
.define y (local-int 3)
.define z (local-int 4)

        play-bgm lullaby
        set-texture dusk old-sky -1
        draw-texture old-sky old-sky 0 0 800 600 0 0
        set-tint old-sky 0 0 white
        tint-to old-sky 0 800 255 white         ; fade in
        wait-for-motion
        show-text 0 "At the far end of the last island stands a lighthouse. "
        show-text 0 "Every evening, someone climbs its ninety-nine steps."
        wait-for-input 0

        call enter
        show-text 0 "【Akari】There goes the sun. Now, is everybody home?"
        option "One boat is still out."
        option "Yes, every boat is in."
        choose answer

        set-texture night sky -1
        draw-texture sky sky 0 0 800 600 0 0
        cross-fade sky 0 old-sky 1 sky 1 0 1500
        wait-for-motion
        clear-cross-fades
        erase old-sky 1

        begin-switch
        case 1 waiting
        switch answer all-home

waiting:
        load-sound bell 0
        play-sound 0
        call-script sail
        call beam
        show-text 0 "【灯】おかえりなさい。どんなに遠くへ行っても、この灯りは毎晩ここで待っているからね。"
        end-text-line 0
        show-text 0 "Welcome home. However far you go, the light will be here."
        wait-for-input 0
        jmp goodnight

all-home:
        call beam
        show-text 0 "【Akari】Then tonight the lamp is for the moths. Good night!"
        wait-for-input 0
        erase face 1
        move-to body 0 700 340 0 0              ; she goes in
        wait-for-motion
        erase body 1
        show-text 0 "The light goes round and round, for nobody in particular."
        wait-for-input 0

goodnight:
        create-texture curtain 800 600 0
        fill-texture curtain 0 0 800 600 255 0
        draw-texture curtain curtain 0 0 800 600 0 0
        set-tint curtain 0 0 white
        tint-to curtain 0 1500 255 white
        fade-bgm 0 1500
        wait-for-motion
        exit

; Walks the keeper in from the right, on the bottom edge, whatever the size of her picture.
enter:  set-texture keeper body -1
        get-texture-size body w h
        sub x 790 w
        sub y 600 h
        draw-texture body body 0 0 w h x y
        set-offset body 340 0 0
        move-to body 0 700 0 0 0
        wait-for-motion
        ret

; Lays her smile over her face.
beam:   set-texture smile face -1
        get-texture-size face w h
        get-position body x y z
        add x x 90
        add y y 120
        draw-texture face face 0 0 w h x y
        ret
