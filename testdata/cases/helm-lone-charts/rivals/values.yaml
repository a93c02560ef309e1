name: oak
