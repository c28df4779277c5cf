m1 |text rope zebra
m2 |text bread zebra quagga
m3 |text moon star
