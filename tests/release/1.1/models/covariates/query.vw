sea |text rope:2 sail
mixed |text anchor bread:2 moon
all |text anchor rope sail tide mast keel bread butter flour oven yeast crust comet moon orbit star dusk planet
unknown |text zebra
one |text star zebra:3
