"""How each language writes dates and numbers, where Django has no format or another one."""
