d1 |text sail:3 rope:2 ||buy |user user1 |text rope || |user user1 |text anchor || ||view |text anchor sail ||
d2 |text planet orbit flour:2 bread ||buy |user user2 |text flour || |user user2 |text oven || ||view |text planet flour ||
d3 |text orbit:2 moon:3 ||buy |user user3 |text star || |user user3 |text orbit || ||view |text star star ||
d4 |text anchor:2 keel rope sail ||buy |user user1 |text tide || |user user3 |text mast || ||view |text mast crust ||
d5 |text oven:3 flour butter ||buy |user user2 |text bread || |user user1 |text flour || ||view |text butter orbit ||
d6 |text star planet comet:2 dusk ||buy |user user3 |text comet || |user user3 |text comet || ||view |text moon moon ||
d7 |text rope:2 tide sail anchor ||buy |user user1 |text sail || |user user1 |text tide || ||view |text butter rope ||
d8 |text flour butter:2 bread yeast ||buy |user user2 |text bread || |user user2 |text butter || ||view |text butter butter ||
d9 |text dusk planet comet:3 ||buy |user user3 |text moon || |user user3 |text star || ||view |text orbit oven ||
d10 |text tide anchor rope:3 ||buy |user user1 |text tide || |user user1 |text rope || ||view |text rope anchor ||
d11 |text oven:2 rope bread flour ||buy |user user2 |text bread || |user user1 |text planet || ||view |text yeast bread ||
d12 |text moon:2 planet star dusk ||buy |user user3 |text orbit || |user user3 |text dusk || ||view |text orbit orbit ||
d13 |text anchor:2 mast:3 ||buy |user user1 |text rope || |user user1 |text rope || ||view |text rope keel ||
d14 |text oven orbit butter yeast bread ||buy |user user2 |text butter || |user user2 |text bread || ||view |text butter crust ||
d15 |text dusk comet moon orbit planet ||buy |user user3 |text comet || |user user3 |text bread || ||view |text orbit tide ||
d16 |text mast anchor keel rope tide ||buy |user user1 |text rope || |user user1 |text sail || ||view |text bread tide ||
d17 |text yeast:2 flour rope:2 ||buy |user user2 |text oven || |user user2 |text orbit || ||view |text butter bread ||
d18 |text star moon:2 orbit comet ||buy |user user3 |text comet || |user user3 |text comet || ||view |text star keel ||
d19 |text sail:2 rope:2 orbit ||buy |user user1 |text tide || |user user1 |text tide || ||view |text keel sail ||
d20 |text bread flour:2 oven butter ||buy |user user2 |text butter || |user user3 |text yeast || ||view |text butter bread ||
d21 |text moon orbit:2 star planet ||buy |user user3 |text comet || |user user3 |text dusk || ||view |text moon comet ||
d22 |text rope tide:2 sail mast ||buy |user user1 |text anchor || |user user1 |text sail || ||view |text orbit anchor ||
d23 |text flour crust bread butter:2 ||buy |user user2 |text butter || |user user2 |text yeast || ||view |text bread bread ||
d24 |text comet mast star dusk:2 ||buy |user user3 |text star || |user user3 |text orbit || ||view |text comet planet ||
d25 |text anchor:2 tide:2 mast ||buy |user user1 |text anchor || |user user1 |text anchor || ||view |text keel anchor ||
d26 |text bread:3 flour butter ||buy |user user2 |text butter || |user user2 |text crust || ||view |text bread dusk ||
d27 |text mast star:2 comet dusk ||buy |user user3 |text orbit || |user user3 |text crust || ||view |text rope crust ||
d28 |text mast:2 moon rope anchor ||buy |user user1 |text flour || |user user1 |text anchor || ||view |text planet sail ||
d29 |text crust:2 bread flour:2 ||buy |user user2 |text bread || |user user2 |text crust || ||view |text crust orbit ||
d30 |text comet mast moon dusk planet ||buy |user user3 |text oven || |user user3 |text orbit || ||view |text comet comet ||
