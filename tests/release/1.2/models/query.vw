sea |text rope:2 sail
mixed |text anchor bread:2 moon
all |text rope sail tide mast keel anchor bread flour oven yeast crust butter comet moon orbit star dusk planet
unknown |text zebra
one |text star zebra:3
