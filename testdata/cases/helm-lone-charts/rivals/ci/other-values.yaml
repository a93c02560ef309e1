name: elm
