mixed |text anchor:3 tide:2 bread:2 oven moon dusk
all |text anchor rope sail tide mast keel bread butter flour oven yeast crust comet moon orbit star dusk planet
sea |text rope:2 keel
unknown |text zebra
