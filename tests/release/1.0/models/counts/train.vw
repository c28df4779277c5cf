d1 | anchor:3 sail:3 light harbour mast tide flour day:2 rope:2
d2 | day:3 flour:2 comet:3 moon:3 butter:6 bread:2 light:7 oven
d3 | comet:5 star:4 orbit:4 day:3 planet:2 anchor dusk light:3 moon:4 sail mast:2
d4 | mast:2 anchor:4 sail:4 day:5 planet comet:2 tide:3 orbit:2 rope:4
d5 | day light:5 yeast:3 bread:5 harbour oven:2 anchor flour:2 butter
d6 | comet:11 star day:4 light:2 orbit moon:2 dusk bread butter
d7 | anchor:2 bread sail:3 yeast light:2 rope:2 mast:2 crust
d8 | day:6 flour:2 star butter bread:3 yeast:2
d9 | day:4 comet:6 sail dusk:2 moon:3 rope light:5 orbit:2 star:2 planet:2
d10 | day:5 rope:4 anchor:6 light:3 comet tide:2 orbit moon sail
d11 | oven:5 yeast:2 day:2 light:2 flour:3 anchor sail bread:3 butter crust
d12 | comet:3 light:2 planet:2 moon:2 day:4 orbit:2 flour dusk star
d13 | bread:2 rope light:4 tide day:2 sail:2 harbour:2 anchor:4 mast
d14 | yeast:2 bread:5 light:2 day:3 butter:3 crust moon flour:2
d15 | moon:3 day:3 comet:4 dusk:2 light:2 mast anchor planet rope:2 sail
d16 | day:3 rope:3 anchor:7 light:3 mast:4 comet:3 harbour sail:3 moon
d17 | crust bread:8 butter:4 flour:2 light:4 oven:4 yeast rope day sail
d18 | star:2 light:4 orbit:3 dusk moon:2 bread day comet
d19 | day:6 anchor:9 light:5 bread tide:2 sail:2 butter oven mast crust
d20 | butter:5 oven:3 yeast:2 bread:3 crust light:5 flour:2 star comet day:3
d21 | moon:5 comet:3 orbit light:2 rope planet day:3 anchor
d22 | sail:4 light:2 anchor:3 day:4 tide:2 star mast moon rope
d23 | yeast:3 day:2 light crust:2 flour:2 mast sail bread anchor butter
d24 | dusk:3 orbit:2 light:8 moon:5 planet:2 comet:6 day:2 butter star
d25 | anchor:4 sail:4 oven flour tide:3 yeast light:3 rope:2 butter harbour mast day
d26 | flour:3 day:3 yeast:3 bread:2 butter:2 light
d27 | orbit:2 anchor day:4 light:6 comet:7 moon:4 dusk star
d28 | rope:4 tide:3 day:4 anchor:3 planet moon comet:2 light sail:2 mast harbour
d29 | yeast:2 flour:3 crust bread:3 rope:2 anchor:2 butter:6 day:4 oven sail tide
d30 | star:2 day:4 light:2 comet:5 moon flour planet
d31 | mast anchor:4 light:3 rope:3 tide day:2 sail
d32 | butter:4 bread:3 crust:2 dusk day:3 comet moon yeast
d33 | light:4 comet:4 mast star:2 day moon:2
d34 | anchor:2 tide rope:4 light:2 harbour:2 sail:2 mast:2 day comet moon
d35 | bread:6 day:4 butter:2 light:2 flour:3 mast crust oven anchor:2 sail
d36 | comet:2 light:4 moon:2 planet:2 day:2 star:3 flour dusk
d37 | rope:5 anchor:6 tide:3 harbour:2 day:6 mast:2 sail:2 light:2
d38 | bread:5 flour:3 butter yeast light:2 comet oven day
d39 | dusk star:2 comet:5 light day:2 orbit:2 planet:2 moon
d40 | anchor:4 day:3 rope:3 orbit sail:2 light:2 dusk
d41 | butter:2 day:3 yeast:2 light:2 anchor flour:3 harbour
d42 | moon:9 orbit:3 day:5 light:6 comet:4 star butter
d43 | anchor:6 tide yeast:2 rope:4 light:2 oven butter
d44 | moon comet:2 day:5 dusk flour:3 bread:10 light yeast:2 crust:2 butter oven
d45 | comet:3 day:6 moon:3 harbour light orbit
d46 | tide:3 sail:2 day:5 mast anchor:7 light:6 moon rope
d47 | bread:7 flour yeast:2 crust day butter:3 harbour anchor light
d48 | comet:4 dusk:4 orbit:2 moon:4 day:5 bread planet star butter light
