def lap_time(
    points: list[tuple[float, float]], a_lat: float, a_acc: float, a_brake: float, v_max: float
) -> float:
    """Seconds for one flying lap. The last point joins the first."""
    return 0.0  # Your solution goes here.


def main() -> None:
    n = int(input())
    a_lat, a_acc, a_brake, v_max = map(float, input().split())
    points = []
    for _ in range(n):
        x, y = map(float, input().split())
        points.append((x, y))
    print(f"{lap_time(points, a_lat, a_acc, a_brake, v_max):.9f}")


main()
