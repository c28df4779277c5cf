d1 |label sea |text anchor:5 mast:3 oven rope:4 sail:2 |author rope
d2 |label food |text bread:4 oven:3 butter:2 comet |author Boris
d3 |label sky |text star:6 anchor moon:3 dusk comet:5 orbit:3 sail |author Chidi
d4 |label sea |text star orbit:2 comet mast:3 anchor:5 dusk:2 sail:3 rope:2 |author Åsa
d5 |label food |text yeast:2 bread:5 anchor:2 butter:2 flour:2 sail oven |author Boris
d6 |label sky |text moon:2 dusk:2 comet:7 bread:2 planet crust oven |author Chidi
d7 |label sea |text rope:4 anchor:10 tide sail:2 harbour mast:2 |author Åsa
d8 |label food |text moon:2 butter:3 bread:7 orbit flour crust:2 yeast comet oven |author Boris
d9 |label sky |text moon:5 comet:7 rope star orbit |author rope
d10 |label sea |text anchor:8 sail:4 rope:2 mast:2 comet tide |author Åsa
d11 |label food |text bread:6 oven:2 rope anchor butter crust:2 |author Boris
d12 |label sky |text comet:7 crust orbit:2 dusk:2 moon:2 star butter |author rope
d13 |label sea |text rope:3 anchor:3 tide:2 harbour:2 |author Åsa
d14 |label food |text butter comet:2 yeast crust:2 bread flour:5 star |author Boris
d15 |label sky |text comet:7 planet:2 orbit:2 moon:3 rope dusk |author Chidi
d16 |label sea |text mast:2 comet planet:2 sail:2 anchor:5 tide rope:2 |author Åsa
d17 |label food |text crust:2 yeast bread:4 oven:2 anchor flour butter rope |author Boris
d18 |label sky |text dusk:3 comet:4 orbit:3 moon star:2 yeast |author rope
d19 |label sea |text crust tide:2 mast:3 butter:2 rope bread:2 oven anchor:3 sail harbour |author Åsa
d20 |label food |text flour:6 moon:2 bread:6 butter:4 |author Boris
d21 |label sky |text comet:6 orbit:2 planet:3 dusk star:2 mast anchor moon:2 |author rope
d22 |label sea |text orbit:2 comet anchor:6 mast sail:2 star rope |author Åsa
d23 |label food |text flour:2 crust:3 bread:5 rope butter:2 oven:2 |author Boris
d24 |label sky |text orbit:2 comet:2 moon dusk planet oven:2 star:2 |author Chidi
d25 |label sea |text sail anchor:6 butter rope:2 harbour:2 mast:4 oven tide |author rope
d26 |label food |text star butter:4 bread:5 moon orbit oven:2 yeast:2 comet |author Boris
d27 |label sky |text moon:4 tide comet:4 planet:3 rope orbit:4 anchor |author Chidi
d28 |label sea |text anchor:4 tide:4 sail harbour:2 comet:2 rope:3 |author rope
d29 |label food |text butter:4 yeast:4 bread rope:2 sail:2 oven:3 flour:3 |author rope
d30 |label sky |text comet:5 orbit dusk:2 flour planet butter oven |author Chidi
d31 |label sea |text anchor:4 mast:4 yeast sail:4 rope tide harbour:3 |author Åsa
d32 |label food |text bread:3 butter:9 oven:2 comet:2 yeast crust flour:2 |author Boris
d33 |label sky |text moon:2 comet:3 star:5 orbit:4 planet:2 |author rope
d34 |label sea |text planet orbit anchor:5 star mast:2 rope:4 |author Åsa
d35 |label food |text bread:6 yeast butter:3 oven:2 flour crust |author Boris
d36 |label sky |text dusk comet:4 bread:3 moon orbit:2 planet |author Chidi
