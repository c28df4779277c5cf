d1 |text rope:5 anchor:6 sail tide:3 mast
d2 |text tide:6 moon keel:4 mast anchor:3 rope
d3 |text bread:7 flour:2 yeast butter:2 oven:3 crust
d4 |text oven:10 yeast crust butter bread:3
d5 |text moon:5 comet:5 crust orbit dusk star:2 planet
d6 |text star:3 planet:5 dusk:3 flour orbit:2 comet:2
d7 |text rope:3 anchor:6 sail:3 tide:4
d8 |text mast:6 tide:5 keel anchor:2 sail rope
d9 |text butter:3 bread:4 flour:3 crust:2 moon yeast:2 oven
d10 |text yeast:4 crust:2 oven:5 mast flour butter:3
d11 |text orbit:2 moon:5 comet:5 dusk:2 star:2
d12 |text dusk:4 star:6 planet:2 moon:2 comet:2
d13 |text anchor:5 rope:4 sail:3 keel tide mast:2
d14 |text keel:2 mast:4 tide:4 planet flour sail:2 anchor rope
d15 |text butter:4 bread:4 flour:3 tide oven:3 yeast
d16 |text crust:5 yeast:3 oven:4 bread:2 flour butter
d17 |text orbit:3 comet:8 moon star:3 planet
d18 |text dusk:6 star:3 planet:2 oven orbit comet:3
d19 |text anchor:7 sail:3 rope:2 keel:2 tide:2
d20 |text tide:7 keel:2 oven mast:2 rope sail:2 anchor
d21 |text butter:5 flour:3 bread:4 oven:2 crust:2
d22 |text yeast:7 oven crust:4 butter:2 bread:2
d23 |text orbit:4 moon:2 comet:5 planet:3 star dusk
d24 |text star:4 planet:5 dusk:3 orbit:2 comet:2
d25 |text rope:6 anchor:4 flour sail mast:2 tide:2
d26 |text tide:6 keel:3 mast:3 anchor:3 sail
d27 |text flour:2 bread:3 butter:7 yeast:2 oven crust
d28 |text oven:6 yeast:5 sail butter:2 flour bread
d29 |text moon:6 comet:4 sail orbit planet:2 dusk star
d30 |text dusk:6 planet moon:2 star:4 comet:3
d31 |text anchor:3 rope:6 yeast sail:2 keel mast:2 tide
d32 |text tide:7 mast:3 keel:2 rope anchor:3
d33 |text flour:4 butter:3 bread:5 yeast:3 crust
d34 |text oven:6 crust:4 keel yeast butter:2 bread:2
d35 |text moon:6 comet:4 orbit:2 dusk:3 planet
d36 |text planet:2 star:6 dusk:4 moon:3 comet
d37 |text rope:4 butter sail:3 anchor:4 mast:2 keel tide
d38 |text rope tide:4 mast:6 flour anchor:4
d39 |text butter:7 bread:4 planet oven:3 crust
d40 |text yeast:4 crust:3 tide oven:4 bread:3 flour
d41 |text orbit:3 comet:6 moon:3 star dusk:3
d42 |text dusk:7 star:5 moon:2 comet orbit
d43 |text rope:8 sail:3 anchor mast tide:2 keel
d44 |text mast:3 tide:8 keel sail:2 anchor:2
d45 |text bread:6 butter:5 flour oven:3 crust
d46 |text oven:6 yeast:3 mast crust:2 bread:3 flour
d47 |text comet:6 orbit:2 moon:4 planet star:3
d48 |text dusk:4 planet:4 star:4 comet moon:3
