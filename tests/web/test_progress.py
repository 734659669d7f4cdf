def test_two_students_with_one_mistake_share_a_row(teacher, ann, bob):
    ann.solve("sum", "a, b = map(int, input().split())\nprint('Sum:', a + b)")
    sent = bob.solve("sum", "\n\nprint('Итого =', sum(map(int, input().split())))", "lab.py")
    assert [(each["code"], each["line"]) for each in sent["findings"]] == [("label", 3)]
    page = teacher.read("/teach/class/")
    assert page.count("printed with a label") == 1 and ">2</a></td>" in page
    assert "Итого" not in page
