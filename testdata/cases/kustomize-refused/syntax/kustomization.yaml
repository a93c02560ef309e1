resources:
	- ../base # error yaml-syntax
