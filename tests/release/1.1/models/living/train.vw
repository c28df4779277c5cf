d1 |text tide:2 rope:3 sail:2 keel:2 anchor:2 crust |label sea
d2 |text butter:2 oven:2 yeast:3 bread:3 flour:2 |label food
d3 |text dusk planet comet:4 moon:4 crust orbit |label sky
d4 |text anchor:4 rope:6 keel tide |label sea
d5 |text flour:3 crust yeast oven:4 butter:3 |label food
d6 |text star:3 moon:4 comet:2 planet orbit dusk |label sky
d7 |text rope:3 sail tide:6 anchor keel |label sea
d8 |text bread:3 butter:4 yeast oven flour:2 crust |label food
d9 |text star:2 comet:3 moon:4 orbit dusk:2 |label sky
d10 |text anchor:3 sail rope:3 tide:3 keel:2 |label sea
d11 |text oven:3 flour:2 crust:2 butter:2 bread yeast:2 |label food
d12 |text moon:5 flour orbit:2 planet:2 star dusk |label sky
d13 |text orbit keel tide:2 anchor:2 rope:4 mast:2 |label sea
d14 |text bread:6 planet flour:3 butter oven |label food
d15 |text orbit:5 planet:2 moon:3 comet:2 |label sky
d16 |text anchor:4 mast keel sail:3 rope:2 bread |label sea
d17 |text bread:4 moon oven:2 butter:2 flour:2 crust |label food
d18 |text orbit:2 moon:6 dusk star comet planet |label sky
d19 |text orbit sail:4 mast anchor:2 tide:2 rope:2 |label sea
d20 |text bread:3 butter:5 flour oven:2 star |label food
d21 |text moon:2 comet:2 star:4 dusk:2 orbit:2 |label sky
d22 |text rope sail:4 tide:2 anchor:2 keel orbit mast |label sea
d23 |text oven:4 bread:3 yeast:2 flour butter:2 |label food
d24 |text star:5 comet:4 moon:2 orbit |label sky
d25 |text planet tide sail:2 anchor:2 mast keel butter bread yeast:2 |label sea
d26 |text crust flour:3 sail bread:4 butter:2 yeast |label food
d27 |text mast comet:4 planet moon dusk:2 oven orbit star |label sky
d28 |text crust mast tide:2 sail:2 rope:2 anchor:3 butter |label sea
d29 |text bread:4 anchor flour:2 yeast:2 butter:3 |label food
d30 |text comet:5 moon orbit:3 anchor planet star |label sky
