e1 |text anchor:3 rope:2 sail:2 mast:3 |label sea
e2 |text hammer:3 saw:3 nail:2 plank flour |label food
e3 |text dusk:3 moon:2 star planet mast comet oven |label sky
e4 |text saw:3 nail:3 hammer plank:3 |label sea
e5 |text oven bread:3 flour yeast:2 planet butter mast |label food
e6 |text nail:3 hammer:4 saw:3 |label sky
e7 |text rope sail:2 anchor:4 mast:3 |label sea
e8 |text nail:2 plank:2 hammer:3 saw:2 bread |label food
e9 |text star comet:2 planet crust dusk moon:2 orbit:2 |label sky
e10 |text hammer:2 saw:2 tide nail:4 star |label sea
e11 |text planet tide butter:2 yeast:2 bread:2 flour crust |label food
e12 |text plank:3 saw:3 nail:2 hammer:2 |label sky
