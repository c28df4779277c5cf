d1 |text sail:3 rope
d2 |text oven:3 planet
d3 |text comet:2 orbit dusk
d4 |text rope comet orbit:2
d5 |text anchor:2 flour sail
d6 |text bread:3 oven
d7 |text oven planet comet dusk
d8 |text planet comet:2 star
d9 |text keel anchor:2 star
d10 |text flour bread:3
d11 |text comet:2 planet moon
d12 |text dusk comet:2 star
d13 |text rope sail:2 crust
d14 |text butter flour yeast bread
d15 |text dusk comet planet:2
d16 |text orbit comet flour star
d17 |text mast rope tide butter
d18 |text flour bread:2 yeast
d19 |text comet oven orbit crust
d20 |text orbit:3 rope
d21 |text rope:2 sail tide
d22 |text crust planet bread oven
d23 |text yeast star:2 dusk
d24 |text orbit:2 moon tide
d25 |text mast:2 rope sail
d26 |text dusk sail bread flour
d27 |text dusk comet:2 star
d28 |text orbit:2 dusk moon
d29 |text mast rope:2 star
d30 |text yeast sail butter:2
d31 |text comet orbit moon planet
d32 |text comet rope moon orbit
d33 |text sail anchor rope tide
d34 |text bread planet oven:2
d35 |text moon:2 comet star
d36 |text star orbit moon dusk
d37 |text comet orbit mast planet
d38 |text yeast crust flour oven
d39 |text orbit:2 comet planet
d40 |text moon dusk comet orbit
d41 |text sail:2 anchor tide
d42 |text butter yeast:2 oven
d43 |text star moon dusk comet
d44 |text dusk:2 star moon
d45 |text planet sail:3
d46 |text rope butter flour oven
d47 |text planet dusk moon orbit
d48 |text dusk:2 comet:2
