all:
  children:
    planes:
      hosts:
        four:
