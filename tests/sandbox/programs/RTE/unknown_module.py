# says: No module named 'laps'
import laps
