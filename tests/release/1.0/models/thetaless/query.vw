sea | rope:3 anchor tide:2
mixed | bread:2 moon:2 star day:3 mast
empty |
unknown | walrus:4
fractional | oven:0.5 walrus comet:1.25 light
single | dusk
