fault: none
size: 3
password: hunter2
