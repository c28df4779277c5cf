d1 |text anchor:2 tide rope:2 oven mast keel sail:3 flour
d2 |text butter:2 bread:4 yeast:3 orbit moon keel
d3 |text star:3 planet moon orbit:4 butter dusk:2
d4 |text mast:4 rope:2 sail:2 anchor:2 tide:2
d5 |text yeast:2 flour:5 crust tide bread oven moon
d6 |text orbit:2 moon:2 dusk:2 planet:5 oven
d7 |text tide:4 rope:2 sail:2 mast:2 dusk keel
d8 |text yeast:3 bread:2 flour rope moon butter:2 oven crust
d9 |text star:2 comet:3 orbit:3 planet dusk:2 moon
d10 |text sail:4 tide:2 anchor:2 keel:2 mast rope
d11 |text flour butter:3 yeast:5 bread orbit crust
d12 |text orbit:2 planet star:4 dusk:3 moon comet
d13 |text sail:4 rope:3 comet planet tide flour:2
d14 |text oven:2 tide bread:3 yeast:4 butter comet
d15 |text orbit:2 moon:3 planet dusk:2 comet:3 rope
d16 |text keel:3 anchor:2 comet butter tide sail rope:2 orbit
d17 |text moon bread:2 butter yeast:2 oven:2 crust:2 flour:2
d18 |text planet orbit:3 star:4 anchor dusk:3
d19 |text sail:2 orbit:2 tide:3 star rope keel mast:2
d20 |text bread flour:3 oven:3 butter yeast:3 crust
d21 |text planet:3 star:4 comet orbit anchor moon:2
d22 |text rope:3 sail:3 keel:2 mast orbit comet tide
d23 |text crust:3 mast flour planet oven:2 yeast:2 star bread
d24 |text moon comet:2 dusk:3 orbit:4 star planet
d25 |text rope:2 sail:3 keel:2 tide:4 mast
d26 |text yeast:2 bread:2 oven crust:4 dusk flour tide
d27 |text planet rope keel:2 star:2 orbit:3 mast comet:2
d28 |text mast:4 keel sail:3 anchor:3 rope
d29 |text butter:3 bread:2 yeast:3 keel flour:3
d30 |text comet:3 crust dusk:4 star moon:2 oven
d31 |text keel:2 sail:3 rope:2 anchor:2 mast comet tide
d32 |text tide sail bread oven:2 butter:4 yeast:2 rope
d33 |text moon:2 orbit star:5 comet:2 keel planet
d34 |text oven anchor rope:2 yeast tide:2 sail mast:3 keel
d35 |text oven:3 yeast butter comet flour:3 bread:2 planet
d36 |text comet:3 orbit:4 moon:3 mast dusk
d37 |text tide mast:3 rope:3 anchor:2 orbit keel sail
d38 |text crust:2 yeast oven:2 flour:4 butter:2 bread
d39 |text star:2 moon:2 planet:3 rope comet keel orbit butter
d40 |text keel:4 anchor dusk sail rope mast:2 star tide
d41 |text yeast:3 butter orbit flour:2 bread anchor sail crust:2
d42 |text dusk:4 planet:2 orbit:2 star:2 moon comet
d43 |text planet sail:2 rope:4 anchor keel:3 tide
d44 |text comet mast yeast:3 crust butter:2 bread flour:3
d45 |text dusk:2 orbit:3 anchor:2 comet star moon:2 planet
d46 |text oven tide keel:3 anchor:4 rope mast sail
d47 |text butter:4 crust:3 yeast oven mast planet bread
d48 |text dusk star:3 orbit:3 moon:2 planet comet:2
d49 |text mast rope:2 anchor tide:2 crust keel:4 sail
d50 |text yeast planet:2 flour dusk butter:3 crust:2 anchor oven
d51 |text comet:3 moon planet:2 dusk:3 star keel orbit
d52 |text anchor:3 tide rope:2 star:2 mast:3 sail
d53 |text tide crust:4 dusk oven:3 flour:2 yeast
d54 |text star:3 planet:3 comet:2 moon dusk:2 orbit
d55 |text anchor:5 keel:3 tide:3 rope
d56 |text yeast oven:2 bread:4 crust rope butter:2 flour
d57 |text moon:3 orbit:2 star:2 dusk:2 comet:2 planet
d58 |text rope:4 tide:2 sail:2 anchor:2 keel:2
d59 |text crust:5 yeast:2 oven:2 flour bread keel
d60 |text orbit:2 oven moon:2 star:3 dusk comet:2 planet
