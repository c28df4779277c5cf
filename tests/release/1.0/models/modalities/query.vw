text |text rope:2 moon
all |text bread star |label sky |author Boris
author |author rope
label |label food
unknown |text walrus |author Nobody
empty |
