CREATE TABLE readings (station INT, taken INT, celsius DECIMAL(4,1), remark VARCHAR(20), PRIMARY KEY (station, taken));
INSERT INTO readings VALUES (1, 1, 3.5, 'fog'), (1, 2, -0.5, NULL), (2, 1, 12.0, 'clear');
