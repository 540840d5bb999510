let pi = 3.14159;
