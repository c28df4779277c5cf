d1 | rope:5 mast:2 anchor:8 sail:5 butter:2 tide bread harbour:2
d2 | butter:5 light:2 bread:4 dusk day:2 flour:3 oven thing
d3 | fern:2 bark light:2 birch:3 thing:4 day:3 moon:2 orbit:3 star dusk comet:2 planet
d4 | oven day:2 moss:3 Alder:4 bark:2 thing:4 bread birch:2 light root:2 fern:2 butter yeast
d5 | day:3 anchor:7 thing:5 rope:5 light:2 orbit:2 moon comet
d6 | bread:6 Alder:3 birch:2 thing light:2 oven:5 butter:4 yeast moss flour day
d7 | comet:11 planet:5 moon light:2 birch:3 star:2 thing dusk Alder orbit:2 root
d8 | day:2 fern:3 light:5 bark:4 moss:3 Alder:5 harbour thing:2 birch:2 anchor root
d9 | oven thing:2 butter rope:2 sail:2 crust anchor:4 light
d10 | oven:2 bread:4 day:2 Alder birch:2 light thing butter:2
d11 | anchor:3 day:6 light:3 dusk:3 comet:7 planet:2 orbit:2 sail thing moon:2
d12 | crust light:2 moss:2 Alder:3 thing:3 day:2 birch
d13 | thing:3 tide:2 oven:2 light day:2 sail:4 anchor:4 rope:2 bread harbour:2 flour
d14 | butter:8 comet bread:6 flour:3 day planet:2 oven yeast light:2 crust thing
d15 | Alder:3 light:3 comet:6 moon:2 planet:2 orbit:2 dusk birch day star:2
d16 | Alder:7 moss oven light:2 thing root:2
d17 | thing:2 day:3 sail:2 anchor:7 tide rope:2 mast comet
d18 | light thing:3 bread:5 butter:3 flour day moss
d19 | birch star:2 planet thing comet:3 moss dusk moon:5 orbit day
d20 | Alder:3 birch:4 moss:5 day:2 light:3 sail mast anchor:3 thing:3 rope fern root bark harbour
d21 | sail:4 anchor:5 light harbour:4 mast:3 thing:3 flour rope:4 bread oven butter tide
d22 | thing:6 butter:2 day:5 bread:3 light:3 oven crust:2 Alder fern
d23 | comet:3 planet:3 moon:2 light:4 anchor:2 day thing:4 star
d24 | bark Alder:9 fern:2 day:2 thing:4 root:3 birch:5 light moss flour bread
d25 | butter anchor:4 tide:3 sail:3 thing:2 rope:2 light mast day harbour bread
d26 | bread:6 oven:2 flour:2 thing:2 butter:3 light crust:2 day:4 orbit moon dusk
d27 | moon:2 thing:2 orbit:2 bark root comet:2 star:2 day planet dusk Alder fern
d28 | day:2 birch:5 fern light Alder:5 thing:2 root:2 bark yeast
d29 | light:3 sail:2 anchor:2 tide:4 thing:2 rope:3 star day mast
d30 | root bread:6 butter:3 Alder flour light:2 oven:2 bark thing:3
d31 | planet orbit:5 moon:2 comet:4 star Alder birch dusk light thing day
d32 | moss:3 Alder:7 fern:3 thing:3 bark:2 light:2 day harbour anchor:2 tide:2 birch sail root
d33 | anchor:9 bread:3 sail:2 oven:2 rope:4 tide day:3 mast harbour
d34 | flour:4 Alder light yeast oven:2 butter birch fern bread thing crust
d35 | sail moon:3 thing orbit planet:5 day:4 star anchor comet:2 dusk
d36 | bread Alder:2 day light:3 root moss:2 flour birch butter:2 fern
d37 | anchor:2 rope:5 thing:3 light:3 bread:2 day:4 tide:3 harbour
d38 | flour light bread:4 butter:5 day thing yeast oven
d39 | comet:4 birch:2 planet:3 root:2 orbit:4 thing:4 star Alder moon
d40 | Alder:9 bark:2 light:2 moss:5 crust thing:3 fern:2 root:2 birch:2 bread
d41 | anchor:7 thing:3 harbour:2 rope:3 sail:2 day:2 tide:4 moon:2 mast:3 planet
d42 | bread:3 day:2 fern moss:2 thing:3 butter:2 yeast crust oven birch
d43 | planet:3 star:2 comet:6 moon:3 Alder light:3 orbit:2 thing:2 day dusk fern root birch
d44 | thing:4 moss fern rope root:2 birch Alder:2 light:2 mast bark
d45 | oven:2 light:4 day:2 harbour mast:2 tide:3 anchor:2 rope butter thing bread
d46 | bread:4 oven:2 flour:3 light:2 butter:3 root day yeast:3 Alder fern thing
d47 | comet:11 thing:2 moon:3 day:4 orbit:2 harbour star:3 dusk
d48 | birch:7 moss:3 day:2 bark:6 fern thing:2 root Alder light
