d1 |text tide:3 anchor:4 sail:5 mast
d2 |text flour:2 yeast butter:3 bread:3 sail anchor tide crust
d3 |text planet:2 orbit:2 comet:3 tide:3 dusk rope sail
d4 |text rope:5 anchor:3 mast:2 tide:2 sail
d5 |text yeast:2 oven:2 butter:3 bread crust mast flour sail:2
d6 |text orbit:2 planet:2 star tide comet:2 moon flour rope:2 mast
d7 |text anchor tide:2 keel:3 sail:3 rope:3 butter
d8 |text oven yeast bread:2 crust:2 butter:3 mast anchor:2 rope
d9 |text comet:2 star moon:2 orbit:2 planet dusk rope sail:2 anchor
d10 |text keel:2 mast:2 rope:3 flour sail:4 anchor
d11 |text yeast butter:3 bread:2 flour:2 oven:2 rope mast:2
d12 |text orbit:2 oven star dusk:3 moon:2 keel anchor:2 tide
d13 |text anchor:3 sail:3 tide:2 rope mast keel:2 planet
d14 |text butter:3 mast:4 moon bread flour:2 crust tide
d15 |text dusk planet orbit star:2 moon:3 comet anchor:3 tide
d16 |text sail:4 anchor:5 rope:2 mast:2
d17 |text bread:3 oven:2 flour:3 butter:4 yeast
d18 |text comet:5 dusk star:2 orbit bread:2 oven flour
d19 |text keel:3 rope:2 anchor mast sail comet butter bread yeast oven
d20 |text bread:5 crust:3 flour oven:2 yeast mast
d21 |text star:3 comet:2 moon:2 planet dusk butter bread:2 flour
d22 |text rope:2 anchor:3 tide sail:2 keel crust bread oven butter
d23 |text butter:3 crust yeast:2 oven flour:2 bread:4
d24 |text moon star:2 planet dusk orbit comet:3 butter bread:2 oven
d25 |text rope:3 anchor:2 mast sail tide keel flour bread butter:2
d26 |text butter:2 yeast:2 bread:4 crust:3 flour:2
d27 |text comet:3 orbit:2 moon:3 star butter bread:2 oven
d28 |text tide:2 yeast:2 rope anchor keel sail mast:2 butter:2 crust
d29 |text yeast oven:4 butter:2 bread:3 crust dusk rope
d30 |text moon comet:4 star:2 mast planet flour:3 yeast
d31 |text sail:3 anchor:4 tide:2 oven yeast bread star
d32 |text flour:3 yeast:2 tide oven bread:5 butter
d33 |text comet:4 moon:3 planet:2 star:2 orbit butter
d34 |text rope:2 butter sail:2 comet:2 keel mast anchor planet moon:2
d35 |text bread:2 butter:3 crust:2 yeast flour keel orbit:2 comet
d36 |text comet:5 dusk:2 star:2 orbit:2 moon:2
d37 |text mast sail anchor:3 rope:2 tide:2 comet:2 orbit moon
d38 |text butter:3 bread:3 flour:2 yeast moon dusk:2 comet
d39 |text dusk:3 moon:5 rope comet orbit:2 planet
d40 |text rope:3 mast:3 bread anchor sail planet:2 orbit:2
d41 |text yeast:3 butter:2 oven:2 flour:2 orbit comet:3
d42 |text sail dusk:3 star:2 moon:4 comet:2 orbit
d43 |text sail tide:2 rope:3 anchor:3 keel planet comet orbit
d44 |text butter:3 yeast:2 bread orbit oven flour comet:4
d45 |text comet:6 moon:2 orbit:2 sail oven planet
d46 |text mast anchor:5 sail keel tide dusk:2 crust comet
d47 |text flour:3 oven crust yeast:2 bread butter planet moon comet orbit
d48 |text comet:4 moon:3 planet:3 star:2 keel
